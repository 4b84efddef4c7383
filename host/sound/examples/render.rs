//! Renders one sound to a WAV file, with no host: `render FOLDER NAME OUT.wav`.

use jamjack_assets::Folder;
use std::process::ExitCode;

fn main() -> ExitCode {
    let [_, folder, name, out] = &std::env::args().collect::<Vec<_>>()[..] else {
        eprintln!("usage: render FOLDER NAME OUT.wav");
        return ExitCode::from(2);
    };
    let written = jamjack_sound::load(&Folder::new(folder), name)
        .map_err(|error| error.to_string())
        .and_then(|sound| {
            jamjack_sound::write_wav(out.as_ref(), &sound.render()).map_err(|error| format!("{out}: {error}"))
        });
    written.inspect_err(|message| eprintln!("{message}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
