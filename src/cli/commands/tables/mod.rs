//! `plywood tables`

mod catalog;
mod cost;
mod print;
mod progress;

use clap::ValueEnum;
use plywood::tables::with_needs;
use plywood_core::cache::{Cache, Check, Fault};
use plywood_core::{Error, InputError, Setup};

pub use cost::{Cost, within};
pub use progress::{OverallBar, beside_builds, show_progress};

use crate::cli::args::{Common, count, parse_mib};
use crate::cli::exit::Exit;
use crate::cli::rules::RuleArgs;
use crate::cli::{interrupt, output};
use catalog::{KnownTable, Naming};
use print::READY;

/// List, build, verify and delete the tables that take time to build
#[derive(clap::Args)]
#[command(
    override_usage = "plywood tables [list|build|verify|delete] [GAME|TABLE]... [OPTIONS]",
    after_help = "Tables are kept in $PLYWOOD_CACHE, or else in the platform's cache folder.\n\n\
        Examples:\n  plywood tables\n  plywood tables build mills --variant six\n  \
        plywood tables delete cube-optimal-1024"
)]
pub struct Args {
    /// What to do [default: list], and to which games, families or tables [default: all, except for delete]
    #[arg(value_name = "WORD")]
    words: Vec<String>,
    /// Delete every table, or every one of the games named, however long it took to build
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    rules: RuleArgs,
    /// The most memory that a build may take, in MiB or like 8G; a solved game keeps the rest in files
    #[arg(long, value_name = "SIZE", value_parser = parse_mib)]
    memory: Option<usize>,
    /// Verify one position in N; checksums are still read in full
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1, 1 << 30))]
    sample: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Action {
    List,
    Build,
    Verify,
    Delete,
}

impl Args {
    pub fn run(self, common: &Common) -> anyhow::Result<Exit> {
        let (action, names) = self.action_and_names()?;
        if self.all && action != Action::Delete {
            return Err(InputError::new("--all is for `plywood tables delete`").into());
        } else if action == Action::Delete && names.is_empty() && !self.all {
            return Err(InputError::new("name the games or tables to delete, or give --all").into());
        }
        let known = catalog::choose(&names, &self.rules.setup())?;
        let cache = within(Cache::from_environment(), self.memory);
        common.start_pool()?;
        let is_there = |table: &KnownTable| {
            !matches!(cache.open(&table.spec, Check::Header), Err(Fault::Missing))
        };
        let named = known.iter().filter(|table| table.naming > Naming::PassedOver);
        let tables: Vec<_> = match action {
            Action::List => named.collect(),
            Action::Build => with_needs(&known, |table| {
                table.naming > Naming::PassedOver && (is_there(table) || is_wanted(table, &known))
            }),
            _ => named.filter(|table| table.naming == Naming::Table || is_there(table)).collect(),
        };
        if known.is_empty() && action == Action::Build && self.rules.setup() != Setup::default() {
            let cause = format!(
                "{} has no tables under these rules; `plywood tables` lists those that exist",
                names.join(" or ")
            );
            return Err(InputError::new(cause).into());
        }
        if tables.is_empty() && !common.json {
            output::line("No tables")?;
        }
        let print =
            |table: &KnownTable, status: &str| print::table(table, status, &cache, common.json);
        match action {
            Action::List => list(&tables, &cache, common.json)?,
            Action::Build => self.build(&tables, &cache, &print)?,
            Action::Verify => return self.verify(&tables, &cache, &print),
            Action::Delete => {
                if !self.all && !common.force {
                    refuse_costly(&tables)?;
                }
                for table in tables {
                    print(table, if cache.delete(&table.spec)? { "deleted" } else { "missing" })?;
                }
            }
        }
        Ok(Exit::Done)
    }

    /// The action may come before or after the game.
    fn action_and_names(&self) -> Result<(Action, Vec<&str>), InputError> {
        let action = |word: &str| Action::from_str(word, true).ok();
        let words = self.words.iter().map(String::as_str);
        let names = words.clone().filter(|word| action(word).is_none()).collect();
        match words.filter_map(action).collect::<Vec<_>>()[..] {
            [] => Ok((Action::List, names)),
            [action] => Ok((action, names)),
            _ => Err(InputError::new("give just one of list, build, verify and delete")),
        }
    }

    fn build(&self, tables: &[&KnownTable], cache: &Cache, print: Print<'_>) -> anyhow::Result<()> {
        let cost = Cost::of_missing(tables.iter().map(|table| &table.spec), cache);
        cost.check(self.memory, cache)?;
        if cost.core_seconds() > 0.0 {
            output::note(format_args!("building {cost}"));
        }
        let bar = OverallBar::begin(&cost);
        for table in tables {
            cache.build(&*table.recipe, interrupt::catch())?;
            bar.suspend(|| print(table, READY))?;
        }
        Ok(())
    }

    fn verify(
        &self,
        tables: &[&KnownTable],
        cache: &Cache,
        print: Print<'_>,
    ) -> anyhow::Result<Exit> {
        let (signals, mut exit) = (interrupt::catch(), Exit::Done);
        for table in tables {
            let name = &table.spec.name;
            let (status, remedy) = match cache.open(&table.spec, Check::Contents) {
                Err(fault) => {
                    (fault.to_string(), format!("`plywood tables build {name}` mends it"))
                }
                Ok(contents) => {
                    match Cache::verify(&*table.recipe, &contents, self.sample as u64, signals) {
                        Ok(()) => (READY.to_owned(), String::new()),
                        Err(cause) if signals.is_stopped() => {
                            return Err(Error::Interrupted(cause.to_string()).into());
                        }
                        Err(cause) => (
                            format!("unproven ({cause})"),
                            format!("delete what is wrong, and run `plywood tables build {name}`"),
                        ),
                    }
                }
            };
            if status != READY {
                output::error(format_args!("table {name} is {status}; {remedy}"));
                exit = Exit::Failed;
            }
            print(table, &status)?;
        }
        Ok(exit)
    }
}

type Print<'a> = &'a dyn Fn(&KnownTable, &str) -> std::io::Result<()>;

/// Whether `build` makes a table that is not there. Large ones wait until they are asked for.
fn is_wanted(table: &KnownTable, known: &[KnownTable]) -> bool {
    let family =
        known.iter().map(|other| &other.spec).filter(|other| other.family == table.spec.family);
    match table.naming {
        Naming::Table | Naming::Family => true,
        _ if table.spec.on_request => false,
        Naming::Game => table.is_current,
        _ => Cost(family.collect()).is_small(),
    }
}

/// A game's name alone does not delete what would take long to build again.
fn refuse_costly(tables: &[&KnownTable]) -> Result<(), InputError> {
    let unnamed = tables.iter().filter(|table| table.naming == Naming::Game);
    let cost = Cost(unnamed.map(|table| &table.spec).collect());
    if !cost.is_large() {
        return Ok(());
    }
    let mut names: Vec<_> =
        cost.0.iter().map(|spec| spec.family.as_deref().unwrap_or(&spec.name)).collect();
    names.dedup();
    Err(InputError::new(format!(
        "this would delete {cost} to build again; give --all, or name those to delete among: {}",
        names.join(", ")
    )))
}

/// In a list of everything, a family takes one line.
fn list(tables: &[&KnownTable], cache: &Cache, json: bool) -> std::io::Result<()> {
    for group in tables.chunk_by(|a, b| a.spec.family.is_some() && a.spec.family == b.spec.family) {
        if let [first, _, ..] = group
            && let Some(family) = &first.spec.family
            && (first.naming == Naming::Everything
                || first.naming == Naming::Game && first.spec.on_request)
            && !json
        {
            // There are dozens of families on request. Until one is begun, only its game lists it.
            let is_begun = group.iter().any(|table| cache.open(&table.spec, Check::Header).is_ok());
            if !first.spec.on_request || first.naming == Naming::Game || is_begun {
                print::family(family, group, cache)?;
            }
            continue;
        }
        for table in group {
            let found = cache.open(&table.spec, Check::Header);
            print::table(
                table,
                &found.map_or_else(|fault| fault.to_string(), |_| READY.to_owned()),
                cache,
                json,
            )?;
        }
    }
    Ok(())
}
