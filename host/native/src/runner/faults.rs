//! Says why a runner failed or fell silent, as a [`Fault`].

use super::protocol::Failure;
use crate::os::{ExitCause, MAX_THREADS};
use crate::supervisor::NoReply;
use jamjack_player::runtime::{CrashReport, Fault, FaultKind};

pub fn from_failure(failure: Failure, report: CrashReport) -> Fault {
    match failure {
        Failure::Unloadable(reason) => Fault::new(FaultKind::Library, reason),
        Failure::Unconfined(reason) => Fault::new(
            FaultKind::Unconfined,
            format!(
                "The sandbox cannot be enforced here ({reason}), so the game could reach your files."
            ),
        ),
        Failure::Fault(fault) => fault.vetted(),
        Failure::Status(status, message) => Fault::from_status(status, message, report),
    }
}

pub fn from_no_reply(no_reply: NoReply, out_of_memory: bool, report: CrashReport) -> Fault {
    let (what, detail) = match (no_reply, &report.panic) {
        (NoReply::Garbled(error), _) => {
            return Fault::misbehaved(format!("it sent the host nonsense ({error})"));
        }
        (NoReply::Cancelled, _) => return Fault::misbehaved("it was closed"),
        (NoReply::Ended(ExitCause::Overgrown), _) => {
            return Fault::misbehaved(format!("it had more than {MAX_THREADS} threads"));
        }
        (NoReply::Hung, _) => return Fault::hung(report),
        _ if report.stack_overflow => return Fault::stack_overflow(report),
        _ if out_of_memory => return Fault::out_of_memory(report),
        (_, Some(message)) => ("panicked", format!(": {message}")),
        (NoReply::Ended(ExitCause::Aborted), _) => ("aborted", ".".into()),
        (NoReply::Ended(ExitCause::Killed(by)), _) => ("was killed", format!(" by {by}.")),
        (NoReply::Ended(ExitCause::Exited(code)), _) => (
            "called exit",
            format!(", with status {code}. To leave for the library, call `tick.quit()`."),
        ),
    };
    Fault::crash(what, &detail, report)
}
