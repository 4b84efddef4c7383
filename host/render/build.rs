//! Copies the shaders without their comments and indentation, which a page would have to download.

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=src/shaders");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets it"));
    for file in std::fs::read_dir("src/shaders")? {
        let file = file?;
        let text = std::fs::read_to_string(file.path())?;
        let code = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with("//"));
        std::fs::write(
            out.join(file.file_name()),
            String::from_iter(code.flat_map(|line| [line, "\n"])),
        )?;
    }
    Ok(())
}
