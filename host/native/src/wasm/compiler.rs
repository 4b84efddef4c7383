//! The sandboxed process that compiles a `game.wasm`, which may have been made to wear a compiler out.

use super::Progress;
use crate::os::{self, Role, Worker, sandbox};
use crate::supervisor::{NoReply, Supervised, Watchdog};
use crate::wire::{self, Inbox, Limits};
use cranelift_codegen::timing::{Pass, Profiler, set_thread_profiler};
use jamjack_player::task::Cancel;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;
use wasmparser::{Parser, Payload};

/// The argument that makes the executable a compiler.
pub const ROLE: &str = "--as-compiler";
/// The processor time that one module may take.
const LIMIT: Duration = Duration::from_secs(120);
pub(super) const MAX_COMPILED_BYTES: usize = 256 << 20;
const REPORTS: Limits = Limits {
    bytes: MAX_COMPILED_BYTES,
    structure: 64,
};
/// More would gain little, and each takes memory.
const MAX_THREADS: usize = 8;

#[derive(Serialize, Deserialize)]
enum Report {
    Percent(u8),
    Done(Result<ByteBuf, String>),
}

/// The error finishes the sentence "the game's code cannot be loaded: ...".
pub(super) fn compile(
    module: &[u8],
    cancel: &Cancel,
    progress: &Progress,
) -> Result<Vec<u8>, String> {
    let worker = Worker::spawn(ROLE)
        .map_err(|error| format!("no process could be started to compile it ({error})"))?;
    let mut process = Supervised::new(worker, REPORTS, cancel.clone());
    process.send(&Bytes::new(module));
    let mut watchdog = Watchdog::new(LIMIT);
    progress(Some(0.0));
    let outcome = loop {
        break match process.receive(&mut watchdog) {
            Ok(Report::Percent(percent)) => {
                progress(Some(f32::from(percent.min(100)) / 100.0));
                continue;
            }
            Ok(Report::Done(compiled)) => compiled.map(ByteBuf::into_vec),
            Err(NoReply::Hung) => Err(format!(
                "it was still being compiled after {} seconds",
                LIMIT.as_secs()
            )),
            Err(NoReply::Cancelled) => Err("it was closed".into()),
            Err(_) => Err("it is too large or too tangled to compile".into()),
        };
    };
    progress(None);
    outcome
}

/// The compiler process. It does one module.
pub fn serve() -> anyhow::Result<()> {
    let socket = os::join_host()?;
    let module: ByteBuf = Inbox::new(Limits::NONE).receive(&socket)?;
    let engine = super::engine();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    _ = sandbox::enter(Role::Compiler);
    let counter = Counter(Arc::new(Mutex::new(Count {
        socket,
        begun: 0,
        total: count_functions(&module),
    })));
    let theirs = counter.clone();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.min(MAX_THREADS))
        .start_handler(move |_| _ = set_thread_profiler(Box::new(theirs.clone())))
        .build()?;
    let compiled = engine.and_then(|engine| {
        if !Parser::is_core_wasm(&module) {
            return Err("it is not a WebAssembly module".into());
        }
        pool.install(|| engine.precompile_module(&module))
            .map_err(|error| format!("{error:#}"))
    });
    wire::send(
        &counter.0.lock().socket,
        &Report::Done(compiled.map(ByteBuf::from)),
    )?;
    Ok(())
}

fn count_functions(module: &[u8]) -> u64 {
    let mut payloads = Parser::new(0).parse_all(module).map_while(Result::ok);
    let count = payloads.find_map(|payload| match payload {
        Payload::CodeSectionStart { count, .. } => Some(count.into()),
        _ => None,
    });
    count.unwrap_or(0)
}

/// Reports progress. wasmtime has no hook for that, but Cranelift tells a profiler of each function.
#[derive(Clone)]
struct Counter(Arc<Mutex<Count>>);

struct Count {
    socket: os::Socket,
    begun: u64,
    total: u64,
}

impl Count {
    fn percent(&self) -> u8 {
        (100 * self.begun / self.total.max(1)) as u8
    }
}

impl Profiler for Counter {
    fn start_pass(&self, pass: Pass) -> Box<dyn Any> {
        if pass == Pass::wasm_translate_function {
            let mut count = self.0.lock();
            let before = count.percent();
            count.begun += 1;
            if count.percent() != before {
                _ = wire::send(&count.socket, &Report::Percent(count.percent()));
            }
        }
        Box::new(())
    }
}
