//! The teachers' page's view of the library: JSON requests, each of which may carry bytes both ways.
//!
//! Every worker has a [`Desk`]. One holds the class, as a `ledger`, and runs no student's program, so
//! nothing that they handed in can bring it down. The others are sent one submission at a time
//! (`grading`), or an assignment that is being written (`draft`, `writing`). None of this is public API.

mod cards;
mod draft;
mod grading;
mod ledger;
pub(crate) mod protocol;
mod results;
mod settings_text;
#[cfg(test)]
mod tests;
mod writing;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::draft::AssignmentDraft;
use self::grading::Stack;
use self::ledger::Ledger;
use self::protocol::{DeskAnswer, DeskReply, DeskRequest};
use crate::exercise::Assignment;
use crate::files::{Failure, MemoryFiles};
use crate::limits::set_call_depth_in_browser;

const MISUNDERSTOOD: &str = "a página recebeu dados que não entende.";

/// What one worker knows.
#[derive(Default)]
pub struct Desk {
    /// As the teacher dropped them.
    files: MemoryFiles,
    assignment: Option<Assignment>,
    ledger: Ledger,
    /// The bytes that go with the latest reply.
    attachment: Vec<u8>,
}

impl Desk {
    /// Answers one request. `is_shallow` says that it overflowed the browser's stack when it was first made.
    pub fn reply_to(&mut self, request: &str, attachment: Vec<u8>, is_shallow: bool) -> String {
        let stack = if is_shallow { Stack::Shallow } else { Stack::Whole };
        set_call_depth_in_browser(stack.call_depth());
        let mut attachment = Some(attachment);
        let mut result = Err(misunderstood());
        crate::editor::with_room_to_run(&mut || {
            if let Ok(request) = serde_json::from_str(request) {
                result = self.answer(request, attachment.take().unwrap_or_default(), stack);
            }
        });
        let reply = match result {
            Ok(answer) => DeskReply::Answered(Box::new(answer)),
            Err(Failure(message)) => DeskReply::Message { message },
        };
        serde_json::to_string(&reply).expect("texts and numbers always serialise")
    }

    /// The bytes that go with the latest reply.
    pub fn take_attachment(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.attachment)
    }

    fn answer(
        &mut self,
        request: DeskRequest,
        bytes: Vec<u8>,
        stack: Stack,
    ) -> Result<DeskAnswer, Failure> {
        use {DeskAnswer as A, DeskRequest as R};
        let Self { files, assignment: loaded, ledger, attachment } = self;
        let assignment = || loaded.as_ref().ok_or_else(misunderstood);
        Ok(match request {
            R::AddFile { path } => {
                files.insert(path.into(), bytes);
                A::AddFile(())
            }
            R::Examples => A::Examples(AssignmentDraft::examples()?),
            R::Open => A::Open(AssignmentDraft::among(&std::mem::take(files))?),
            R::Save { draft } => {
                *attachment = draft.zip()?;
                A::Save(())
            }
            R::Inspect { document } => A::Inspect(writing::inspect(&document)),
            R::Preview { draft, question, count } => {
                A::Preview(writing::preview(&draft.only(question)?, count)?)
            }
            R::Link { draft, question } => A::Link(writing::link(&draft.only(question)?)?),
            R::Try { draft, question, text } => {
                A::Try(grading::try_text(&draft.only(question)?.ready()?, text, stack)?)
            }
            R::Record { document, script } => A::Record(writing::record(&document, &script)?),
            R::Screen { document, script } => A::Screen(grading::screen(&document, &script)),
            R::Load { draft } => {
                *loaded = Some(draft.ready()?);
                A::Load(())
            }
            R::Enrolled => A::Enrolled(results::enrolled(&bytes)?),
            R::Identify => A::Identify(results::identify(&bytes)),
            R::Gather { sources } => A::Gather(ledger.gather(files, &sources, assignment()?)?),
            R::Submission { student } => {
                *attachment = encoded(ledger.submission(student)?);
                A::Submission(())
            }
            R::Grade { task } => {
                let graded = grading::carry_out(task, assignment()?, &bytes, stack)?;
                *attachment = encoded(&graded);
                A::Grade(grading::awaits_repairs(&graded, assignment()?))
            }
            R::ReadFiles => A::ReadFiles(grading::read_files(decoded(&bytes)?)),
            R::Enter { student } => A::Enter(ledger.enter(student, decoded(&bytes)?)?),
            R::Decide { decisions } => A::Decide(ledger.decide(&decisions, assignment()?)),
            R::Examine { student, question } => {
                A::Examine(ledger.examine(student, question, assignment()?)?)
            }
            R::Original { student, file } => {
                *attachment = ledger.original(student, file, files)?;
                A::Original(results::safe_media_type(attachment))
            }
            R::Copies => A::Copies(cards::copies(&ledger.class, assignment()?)),
            R::Feedback => A::Feedback(results::feedback(&ledger.class, assignment()?)),
            R::Output { output } => {
                let mut notes = Vec::new();
                *attachment = results::write(output, ledger, assignment()?, &bytes, &mut notes)?;
                A::Output(notes)
            }
            R::ReadDecisions { name, enrolled } => A::ReadDecisions(results::read_decisions(
                name,
                bytes,
                &enrolled,
                &ledger.class,
                assignment()?,
            )?),
            R::WriteDecisions { decisions } => {
                *attachment = results::write_decisions(&decisions, assignment()?);
                A::WriteDecisions(())
            }
        })
    }
}

fn misunderstood() -> Failure {
    Failure(MISUNDERSTOOD.to_owned())
}

/// For another worker. Only the same build of the page can read it.
fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("texts and numbers always serialise")
}

fn decoded<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Failure> {
    postcard::from_bytes(bytes).map_err(|_| misunderstood())
}
