//! Hnefatafl and its engine.
