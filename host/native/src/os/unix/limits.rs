//! A process's limits on resources.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

/// Lowers a limit for good.
pub fn limit(resource: Resource, limit: u64) -> rustix::io::Result<()> {
    let limit = Some(
        getrlimit(resource)
            .maximum
            .map_or(limit, |existing| existing.min(limit)),
    );
    setrlimit(
        resource,
        Rlimit {
            current: limit,
            maximum: limit,
        },
    )
}
