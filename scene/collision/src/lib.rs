//! 2D collision: shapes in, contacts out.
