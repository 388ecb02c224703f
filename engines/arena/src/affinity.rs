//! Binding each game to CPUs of its own. Programs and threads inherit those of whoever starts them.

use std::str::FromStr;

use plywood_core::text::quoted;
use plywood_core::{Error, InputError};

/// The system's masks have room for so many.
const MOST_CPUS: usize = 1024;

/// A list of CPUs, written like `0-3,6`. An empty one stands for all that may be used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cpus(Vec<usize>);

impl FromStr for Cpus {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut cpus = Vec::new();
        for part in text.split(',').filter(|_| !text.is_empty()) {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            match (first.trim().parse(), last.trim().parse()) {
                (Ok(first), Ok(last)) if first <= last && last < MOST_CPUS => {
                    let new: Vec<_> = (first..=last).filter(|cpu| !cpus.contains(cpu)).collect();
                    cpus.extend(new);
                }
                _ => {
                    let form = format!("write them like 0-3,6, and below {MOST_CPUS}");
                    return Err(InputError::new(format!("{} is no CPU; {form}", quoted(part))));
                }
            }
        }
        Ok(Self(cpus))
    }
}

impl Cpus {
    /// Shares of `size` CPUs each. Without a list, every core gets work before any gets it twice.
    pub fn shares(&self, size: usize) -> Result<Vec<Self>, InputError> {
        let Some(Self(mut allowed)) = Self::of_this_thread() else {
            return Err(InputError::new("games can be bound to CPUs only on Linux"));
        };
        if let Some(cpu) = self.0.iter().find(|cpu| !allowed.contains(cpu)) {
            return Err(InputError::new(format!(
                "CPU {cpu} is not among those at hand: {allowed:?}"
            )));
        }
        allowed.sort_by_cached_key(|&cpu| !is_first_of_its_core(cpu));
        let cpus = if self.0.is_empty() { &allowed } else { &self.0 };
        Ok(cpus.chunks_exact(size).map(|share| Self(share.to_vec())).collect())
    }

    /// Keeps this thread on these CPUs, and all that it starts from now on.
    pub fn bind(&self) -> Result<(), Error> {
        #[cfg(target_os = "linux")]
        {
            let mut mask = rustix::thread::CpuSet::new();
            self.0.iter().for_each(|&cpu| mask.set(cpu));
            rustix::thread::sched_setaffinity(None, &mask).map_err(|cause| {
                Error::Failed(format!("cannot bind a game to the CPUs {:?}: {cause}", self.0))
            })?;
        }
        Ok(())
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn of_this_thread() -> Option<Self> {
        let mask = rustix::thread::sched_getaffinity(None).ok()?;
        let cpus = (0..MOST_CPUS).filter(|&cpu| mask.is_set(cpu)).take(mask.count() as usize);
        Some(Self(cpus.collect()))
    }

    #[cfg(not(target_os = "linux"))]
    pub(crate) fn of_this_thread() -> Option<Self> {
        None
    }
}

fn is_first_of_its_core(cpu: usize) -> bool {
    let path = format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list");
    let siblings = std::fs::read_to_string(path).ok().and_then(|list| list.trim().parse().ok());
    siblings.is_none_or(|Cpus(siblings)| siblings.first() == Some(&cpu))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_keep_their_order_and_name_a_cpu_once() {
        assert_eq!("6, 0-2,1".parse(), Ok(Cpus(vec![6, 0, 1, 2])));
        for bad in ["3-1", "a", "1,", "-1", "0-1024"] {
            assert!(bad.parse::<Cpus>().is_err(), "{bad}");
        }
    }
}
