//! Tables that are built on first use and kept in the cache folder.
