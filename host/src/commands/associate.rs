//! `jamjack associate`.

use anyhow::Result;
use jamjack_native::os::associations;
use std::io::Write;

#[derive(clap::Args)]
pub struct Args {
    /// Undoes it
    #[arg(long)]
    remove: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let outcome = if args.remove {
        associations::remove()?;
        "Jamjack no longer opens .jam files."
    } else {
        associations::add(&std::env::current_exe()?)?;
        "Double-clicking a .jam file now opens it. If you move Jamjack, run this again."
    };
    Ok(writeln!(std::io::stdout(), "{outcome}")?)
}
