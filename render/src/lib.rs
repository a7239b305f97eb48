//! Views, cameras and draw lists as plain data, and a backend that draws them.
