//! The `jamjack-bench` command. All of it is in the library.

#[cfg(target_os = "linux")]
use jamjack_bench::main;

#[cfg(not(target_os = "linux"))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("the benchmarks run only on Linux")
}
