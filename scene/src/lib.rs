//! Game objects stored by type and stepped in phases.
