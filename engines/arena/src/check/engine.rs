//! The checks of an engine that speaks UCI, UGI or Hub, but for those of its searches.

use plywood_core::text::quoted;
use plywood_core::{InputError, Seat, Turn};

use super::searches::Scene;
use super::{Check, Checked, Lapse, Subject, Trial, require};
use crate::outside::Process;
use crate::outside::engine::{Declared, Dialect, Engine, Message};
use crate::play::options_of;

pub struct Candidate<'a> {
    pub trial: &'a Trial<'a>,
    pub engine: Engine,
    pub dialect: Dialect,
    /// Its answer to the first command.
    greeting: Vec<String>,
}

impl<'a> Subject<'a> for Candidate<'a> {
    fn start(trial: &'a Trial<'a>) -> Result<Self, InputError> {
        let dialect = trial.bot.kind.dialect().unwrap_or(Dialect::Uci);
        let engine = Engine::spawn(&trial.bot.launch(trial.log), dialect)?;
        Ok(Self { trial, engine, dialect, greeting: Vec::new() })
    }

    fn greet(&mut self) -> Checked {
        let Trial { bot, game, .. } = self.trial;
        self.greeting = self.engine.greet(self.trial.patience())?;
        let options = options_of(bot, &self.engine, game);
        for (name, value) in &options {
            let taken = self.engine.check_option(name, value);
            taken.or_else(|error| require(false, || format!("cannot be set up: {error}")))?;
        }
        Ok(self.engine.set_options(&options, self.trial.patience())?)
    }

    fn process(&self) -> &Process {
        &self.engine.process
    }

    fn checks(&self) -> Vec<Check<Self>> {
        let [is_uci, is_ugi, is_hub] =
            [Dialect::Uci, Dialect::Ugi, Dialect::Hub].map(|it| it == self.dialect);
        let checks: [(bool, Check<Self>); 20] = [
            (true, ("name", Self::names_itself)),
            (true, ("options", Self::declares_options)),
            (true, ("new game", Self::begins_a_game)),
            (true, ("unknown command", Self::ignores_unknown_commands)),
            (is_uci, ("unknown word before a command", Self::skips_unknown_words)),
            (true, ("stop without a search", Self::ignores_idle_stop)),
            (true, ("depth", Self::searches_to_a_depth)),
            (true, ("nodes", Self::counts_nodes)),
            (true, ("time for a move", Self::keeps_to_a_time)),
            (true, ("clock", Self::keeps_to_a_clock)),
            (true, ("positions", Self::reads_positions)),
            (true, ("moves", Self::follows_games)),
            (true, ("info", Self::informs)),
            (true, ("stop", Self::stops)),
            (true, ("ping during a search", Self::listens_while_searching)),
            (is_hub || self.engine.has_option("Ponder"), ("ponder", Self::ponders)),
            (is_uci, ("searchmoves", Self::keeps_to_given_moves)),
            (is_ugi, ("queries", Self::answers_queries)),
            (true, ("quit", Self::quits)),
            (true, ("end of input", Self::ends_with_its_input)),
        ];
        checks.into_iter().filter_map(|(applies, check)| applies.then_some(check)).collect()
    }
}

impl Candidate<'_> {
    /// What follows a command in each line of the greeting that has it.
    fn said(&self, command: &'static str) -> impl Iterator<Item = &str> {
        let lines = self.greeting.iter().map(|line| self.dialect.command(line));
        lines.filter(move |line| line.0 == command).map(|line| line.1)
    }

    fn names_itself(&mut self) -> Checked {
        ["name", "author"].into_iter().try_for_each(|field| {
            let is_there = self.said("id").any(|id| Message::read(id).get(field).is_some());
            require(is_there, || format!("sent no `id {field}`")).map_err(Lapse::mild)
        })
    }

    fn declares_options(&mut self) -> Checked {
        self.said(self.dialect.words().option).try_for_each(|text| {
            let option = Declared::read(self.dialect, text);
            let fault = match option.map(|option| option.check(option.default_value())) {
                Some(Ok(())) => return Ok(()),
                Some(Err(error)) => format!("has a default that it does not take: {error}"),
                None => format!("declared an option without a name or a type: {}", quoted(text)),
            };
            require(false, || fault)
        })
    }

    fn begins_a_game(&mut self) -> Checked {
        Ok(self.engine.new_game(&[], self.trial.patience())?)
    }

    fn ignores_unknown_commands(&mut self) -> Checked {
        self.stays_quiet("plywood 1 2\n\n")
    }

    fn skips_unknown_words(&mut self) -> Checked {
        // The second `isready` is answered in any case, and `uci` shows when that is over.
        let mut answers = 0;
        self.engine.exchange("plywood isready\nisready\nuci\n", self.trial.patience(), |line| {
            answers += usize::from(line == "readyok");
            (line == "uciok").then_some(())
        })?;
        require(answers == 2, || "did not answer `plywood isready`".to_owned()).map_err(Lapse::mild)
    }

    fn ignores_idle_stop(&mut self) -> Checked {
        self.stays_quiet("stop\n")
    }

    /// Sends `lines`, and requires that no move comes before it has dealt with them.
    pub fn stays_quiet(&mut self, lines: &str) -> Checked {
        let (dialect, words, mut has_moved) = (self.dialect, self.dialect.words(), false);
        self.engine.exchange(
            &format!("{lines}{}\n", words.ping),
            self.trial.patience(),
            |line| {
                has_moved |= dialect.command(line).0 == words.best;
                (dialect.command(line).0 == words.pong).then_some(())
            },
        )?;
        require(!has_moved, || format!("sent a `{}` that was not asked for", words.best))
    }

    fn answers_queries(&mut self) -> Checked {
        let scenes = self.random_game(0);
        for Scene { position, state } in scenes.iter().take(4).chain(scenes.last()) {
            let (outcome, turn) = (state.outcome(), state.turn());
            let mut expected = vec![("gameover", outcome.is_some().to_string())];
            expected.push(("result", Dialect::result(outcome.as_ref())));
            if outcome.is_none() && turn != Turn::Chance {
                expected.push(("p1turn", (turn == Turn::Player(Seat(0))).to_string()));
            }
            for (query, truth) in expected {
                let (request, mut answer) = (format!("{position}query {query}\nisready\n"), None);
                self.engine.exchange(&request, self.trial.patience(), |line| {
                    let (command, rest) = Dialect::Ugi.command(line);
                    answer = (command == "response").then(|| rest.to_owned()).or(answer.take());
                    (command == "readyok").then_some(())
                })?;
                let needless =
                    || format!("does not answer `query {query}`, which other hosts need");
                require(answer.is_some(), needless).map_err(Lapse::mild)?;
                require(answer == Some(truth.clone()), || {
                    format!("should answer `query {query}` with {truth}")
                })?;
            }
        }
        Ok(())
    }

    fn quits(&mut self) -> Checked {
        self.trial.check_end(&mut self.engine.process, Some("quit\n"))
    }

    fn ends_with_its_input(&mut self) -> Checked {
        // The last check has ended it.
        *self = Self::start(self.trial)
            .map_err(|error| Lapse(super::Verdict::Fault, error.to_string()))?;
        self.greet()?;
        let ended = self.trial.check_end(&mut self.engine.process, None);
        // Only Hub's text asks for it.
        if self.dialect == Dialect::Hub { ended } else { ended.map_err(Lapse::mild) }
    }
}
