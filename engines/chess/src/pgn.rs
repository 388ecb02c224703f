//! PGN, the usual record of a game.
