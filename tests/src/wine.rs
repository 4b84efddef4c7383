//! The release for Windows that `make dist-windows` wrote, under a Wine of its own.

use crate::{Display, Outcome, Scratch, WINDOWS, Window, built, checkout};
use std::ops::Deref;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::sync::OnceLock;

/// Without the last, a crash would wait in Wine's debugger.
const LEFT_OUT: &str = "mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=";
/// What a prefix has of its own. It shares the rest, which is most of a gigabyte.
const OWN_FILES: [&str; 4] = ["system.reg", "user.reg", "userdef.reg", ".update-timestamp"];

/// A folder to work in, with a display and a Wine server. Dropping it ends all that runs there.
pub struct Wine {
    scratch: Scratch,
    pub display: Rc<Display>,
}

impl Deref for Wine {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.scratch
    }
}

impl Wine {
    pub fn start() -> Self {
        let wine = Self {
            scratch: Scratch::default(),
            display: Rc::new(Display::start()),
        };
        let shared = prepared().join("prefix");
        for file in OWN_FILES {
            wine.write(
                format!("wine/{file}"),
                std::fs::read(shared.join(file)).unwrap(),
            );
        }
        std::fs::create_dir(wine.path("wine/dosdevices")).unwrap();
        for link in ["wine/drive_c", "wine/dosdevices/c:"] {
            symlink(shared.join("drive_c"), wine.path(link)).unwrap();
        }
        symlink("/", wine.path("wine/dosdevices/z:")).unwrap();
        // The pointer would hide the middle of the screen.
        run_quietly(wine.tool("xdotool").args(["mousemove", "200", "200"]));
        // Wine's own processes start now, or they would hold the first command's output open.
        run_quietly(wine.tool("wineserver").arg("--persistent"));
        run_quietly(wine.tool("wine").arg("wineboot"));
        wine
    }

    /// The release's zip file.
    pub fn archive() -> PathBuf {
        checkout().join(format!("dist/{}.zip", release_name()))
    }

    /// A file of the release, which is unpacked in a folder with a space and an accent in its name.
    pub fn released(file: &str) -> PathBuf {
        prepared()
            .join("mes jeux é")
            .join(release_name())
            .join(file)
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = self.scratch.program(name);
        configure(&mut command, &self.path("wine")).env("DISPLAY", &self.display.name);
        command
    }

    /// A Windows program, to run here. Its Jamjack home is `home`.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = self.tool("wine");
        command
            .arg(program.as_ref())
            .env("JAMJACK_HOME", self.windows_path("home"))
            .env_remove("CARGO_TARGET_DIR");
        command
    }

    /// A path inside it, as a Windows program writes that.
    pub fn windows_path(&self, relative: &str) -> String {
        format!("Z:{}", self.path(relative).display()).replace('/', "\\")
    }

    /// `jamjack.exe` with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(Self::released("jamjack.exe"));
        command.args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(self.command(arguments))
    }

    pub fn open(&self, command: Command) -> Window {
        Window::open_on(self.display.clone(), command)
    }

    /// How many of its processes have this in their command line.
    pub fn count_processes(&self, argument: &str) -> usize {
        let prefix = format!("WINEPREFIX={}", self.path("wine").display());
        let holds = |process: &Path, file: &str, text: &str| {
            String::from_utf8_lossy(&std::fs::read(process.join(file)).unwrap_or_default())
                .contains(text)
        };
        let processes = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.path());
        processes
            .filter(|process| {
                holds(process, "cmdline", argument) && holds(process, "environ", &prefix)
            })
            .count()
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        _ = self.tool("wineserver").arg("--kill").status();
        _ = self.tool("wineserver").arg("--wait").status();
    }
}

fn release_name() -> String {
    format!("jamjack-{}-{WINDOWS}", env!("CARGO_PKG_VERSION"))
}

fn configure<'a>(command: &'a mut Command, prefix: &Path) -> &'a mut Command {
    command
        .env("WINEPREFIX", prefix)
        .env("WINEDLLOVERRIDES", LEFT_OUT)
        .env("WINEDEBUG", "-all")
        .env("LC_ALL", "C.UTF-8")
}

fn run_quietly(command: &mut Command) {
    let status = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "{command:?} failed"
    );
}

/// A folder with the unpacked release, and the prefix that each test's is made from.
fn prepared() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = built().folder.with_file_name("wine");
        let release = folder.join("mes jeux é");
        _ = std::fs::remove_dir_all(&release);
        std::fs::create_dir_all(&release).unwrap();
        run_quietly(
            Command::new("unzip")
                .arg(Wine::archive())
                .arg("-d")
                .arg(release),
        );
        let prefix = folder.join("prefix");
        // Rust's standard library needs it, and Wine 8 lacks it. It comes last, so it marks the prefix as whole.
        let random = prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !random.exists() {
            run_quietly(
                configure(&mut Command::new("wine"), &prefix)
                    .args(["wineboot", "--init"])
                    .env_remove("DISPLAY"),
            );
            run_quietly(configure(&mut Command::new("wineserver"), &prefix).arg("--wait"));
        }
        if !random.exists() {
            let source = include_str!("../fixtures/windows/random.rs");
            let mut rustc = crate::with_target(WINDOWS, "rustc");
            rustc.args(["--crate-type=cdylib", "-Cpanic=abort", "--target", WINDOWS]);
            std::fs::write(
                random,
                crate::build::run_rustc(&mut rustc, source, "fixture.dll"),
            )
            .unwrap();
        }
        folder
    })
}
