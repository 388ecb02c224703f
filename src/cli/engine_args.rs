//! The flags that go to a game's engine by name.

use plywood::SearchSettings;

use crate::args::Common;
use crate::rules::key_and_value;

#[derive(clap::Args)]
pub struct EngineArgs {
    /// An option of the game's engine, such as EvalFile=PATH; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = key_and_value)]
    options: Vec<(String, String)>,
    /// A folder of Syzygy endgame tables, or several with : between them
    #[arg(long, value_name = "FOLDER")]
    syzygy: Option<String>,
}

impl EngineArgs {
    /// Settings with these options and the seed, and nothing else.
    pub fn settings(&self, common: &Common) -> SearchSettings {
        let mut settings = SearchSettings::default();
        settings.seed = common.seed.unwrap_or(0);
        self.options.iter().for_each(|(name, value)| settings.set_option(name, value));
        self.syzygy.iter().for_each(|path| settings.set_option("SyzygyPath", path));
        settings
    }
}
