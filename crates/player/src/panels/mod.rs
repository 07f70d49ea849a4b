//! A run in words, tables and files: the plain data of everything around the stage.

pub mod explain;
pub mod export;
pub mod listing;
pub mod plan;
pub mod quiz_result;
pub mod story;
pub mod suggestions;
pub mod tables;
pub mod timeline;
pub mod worksheet;
