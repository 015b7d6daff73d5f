//! What has been released, and so must keep working.

mod api;
mod output;
