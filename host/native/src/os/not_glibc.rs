//! What a system without glibc has no need of.

/// Its allocator returns memory by itself.
pub mod allocator {
    pub fn keep(_bytes: i32) {}

    pub fn give_back() {}
}

/// Its host links only what the system has.
pub mod linking {
    use crate::glibc::Version;
    use std::collections::BTreeMap;
    use std::path::PathBuf;

    pub fn host_libraries() -> std::io::Result<BTreeMap<String, PathBuf>> {
        Ok(BTreeMap::new())
    }

    pub fn system_glibc() -> Option<Version> {
        None
    }
}
