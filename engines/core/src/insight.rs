//! What an engine can tell of a position beyond its moves. Each game defines its own.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::Score;

/// One kind of thing that an engine can tell.
pub trait Insight: Serialize + Debug + Send + Sync + 'static {
    /// Its field in the JSON of an analysis.
    const NAME: &'static str;

    /// The same for people.
    fn remark(&self) -> Remark;

    /// The value of a position in which chance is to move, if that is what it tells. It is seen by
    /// the side that moves next.
    fn value_before_chance(&self) -> Option<Score> {
        None
    }

    /// Whose each point will be, if that is what it tells: for each row of the picture, from 1 for
    /// the first seat's to -1 for the second's.
    fn owners(&self) -> Option<&[Vec<f64>]> {
        None
    }
}

/// A text in three parts, of which the middle one is the gist and may be stressed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remark {
    /// What leads up to the gist.
    pub before: String,
    /// A figure or a verdict.
    pub gist: String,
    /// The details.
    pub after: String,
}

impl Remark {
    /// A text with nothing to stress.
    pub fn plain(text: String) -> Self {
        Self { before: text, ..Self::default() }
    }
}

/// At most one [`Insight`] of each kind. In JSON, each is a field.
#[derive(Clone, Debug, Default)]
pub struct Insights(Vec<Arc<dyn ErasedInsight>>);

impl Insights {
    /// Adds an insight, in place of any of its kind.
    pub fn set<I: Insight>(&mut self, insight: I) {
        self.0.retain(|known| known.name() != I::NAME);
        self.0.push(Arc::new(insight));
    }

    /// The insight of this kind, if the engine has given one.
    pub fn get<I: Insight>(&self) -> Option<&I> {
        self.0.iter().find_map(|known| (&**known as &dyn Any).downcast_ref())
    }

    /// All of them in words.
    pub fn remarks(&self) -> impl Iterator<Item = Remark> {
        self.0.iter().map(|known| known.in_words())
    }

    /// See [`Insight::value_before_chance`].
    pub fn value_before_chance(&self) -> Option<Score> {
        self.0.iter().find_map(|known| known.score())
    }

    /// See [`Insight::owners`].
    pub fn owners(&self) -> Option<&[Vec<f64>]> {
        self.0.iter().find_map(|known| known.shares())
    }

    fn fields(&self) -> impl Iterator<Item = (&'static str, Value)> {
        self.0.iter().map(|known| (known.name(), known.value()))
    }
}

impl PartialEq for Insights {
    fn eq(&self, other: &Self) -> bool {
        self.fields().eq(other.fields())
    }
}

impl Serialize for Insights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields())
    }
}

trait ErasedInsight: Any + Debug + Send + Sync {
    fn name(&self) -> &'static str;
    fn value(&self) -> Value;
    fn in_words(&self) -> Remark;
    fn score(&self) -> Option<Score>;
    fn shares(&self) -> Option<&[Vec<f64>]>;
}

impl<I: Insight> ErasedInsight for I {
    fn name(&self) -> &'static str {
        I::NAME
    }

    fn value(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn in_words(&self) -> Remark {
        self.remark()
    }

    fn score(&self) -> Option<Score> {
        self.value_before_chance()
    }

    fn shares(&self) -> Option<&[Vec<f64>]> {
        self.owners()
    }
}
