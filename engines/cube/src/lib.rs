//! The Rubik's cube and its solvers.
