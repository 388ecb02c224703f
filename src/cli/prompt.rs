//! Reading what a player types, with line editing and completion on a terminal.

use std::io::{self, IsTerminal};

use plywood_core::text::Lines;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor};

pub enum Prompt {
    Terminal(Box<Editor<Choices, MemHistory>>),
    /// It is opened at the first question, because opening waits for input.
    Pipe(Option<Lines>),
}

/// What Tab completes to.
pub struct Choices(Vec<String>);

impl Prompt {
    pub fn new() -> anyhow::Result<Self> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(Self::Pipe(None));
        }
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List);
        let config = config.build();
        let history = MemHistory::with_config(&config);
        Ok(Self::Terminal(Box::new(Editor::with_history(config, history)?)))
    }

    /// The next line, or none if the player has left.
    pub fn ask(&mut self, question: &str, choices: Vec<String>) -> anyhow::Result<Option<String>> {
        match self {
            Self::Terminal(editor) => {
                editor.set_helper(Some(Choices(choices)));
                match editor.readline(question) {
                    Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                    line => Ok(Some(line?)),
                }
            }
            Self::Pipe(Some(lines)) => Ok(lines.next().map(|line| line.text).transpose()?),
            Self::Pipe(lines) => {
                *lines = Some(Lines::new(io::stdin())?);
                self.ask(question, choices)
            }
        }
    }
}

impl Completer for Choices {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..cursor].trim_start();
        let fitting = |fold: fn(&str) -> String| {
            let fits = |choice: &&String| fold(choice).starts_with(&fold(typed));
            self.0.iter().filter(fits).cloned().collect::<Vec<_>>()
        };
        let exact = fitting(str::to_owned);
        Ok((0, if exact.is_empty() { fitting(str::to_lowercase) } else { exact }))
    }
}

impl rustyline::hint::Hinter for Choices {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Choices {}
impl rustyline::validate::Validator for Choices {}
impl rustyline::Helper for Choices {}
