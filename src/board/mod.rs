//! Pictures of the game.
