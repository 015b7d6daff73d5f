//! dal
pub mod budget;
pub mod error;
pub mod game;
