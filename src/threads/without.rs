//! A build without threads, where there never is a team.

use super::Threads;

pub enum Team {}

impl Threads {
    #[inline]
    pub(crate) fn team_for(self, _bytes: usize) -> Option<Team> {
        None
    }
}

impl Team {
    pub fn share<P>(self, _out: P, _unit: usize, _job: &(dyn Fn(usize, P) + Sync)) {
        match self {}
    }
}
