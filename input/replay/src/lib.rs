//! The file format of Bluetick's recordings.
