//! Reads a generator's sequences, on one thread or several.

use crate::cells::{Cells, Pieces};
use crate::float::Float;
use crate::kernel::sequences::{Map, Normals, Places, Sequences, Source, Words};
use crate::threads::Threads;

pub struct Reader<'a, F: Float> {
    pub sequences: &'a mut Sequences<F>,
    pub source: &'a Source,
    pub threads: Threads,
}

impl<F: Float> Reader<'_, F> {
    #[inline(always)]
    pub fn fill_normals<C: Cells>(self, map: impl Map<Normals<F>, C>, out: C) {
        if let Err(out) = self.sequences.normals.fill_if_buffered(map, out) {
            let source = self.source;
            self.split(Places::NORMAL, out, 1, move |from, _, part| {
                from.normals.fill(source, map, part)
            });
        }
    }

    #[inline(always)]
    pub fn fill_words<C: Cells>(self, map: impl Map<Words<F>, C>, out: C) {
        if let Err(out) = self.sequences.words.fill_if_buffered(map, out) {
            let source = self.source;
            self.split(Places::WORD, out, 1, move |from, _, part| {
                from.words.fill(source, map, part)
            });
        }
    }

    /// Calls `job` on parts of `out`, each a multiple of `unit` long, with the sequences at that
    /// part's place and the part's offset. The job must read `places` for each cell.
    #[inline(never)]
    pub fn split<P: Pieces>(
        self,
        places: Places,
        out: P,
        unit: usize,
        job: impl Fn(&mut Sequences<F>, usize, P) + Sync,
    ) {
        let Some(team) = self.threads.team_for(out.count() * size_of::<F>()) else {
            return job(self.sequences, 0, out);
        };
        let start = self.sequences.positions();
        let [normals, words] = places.after(start, out.count());
        self.sequences.normals.seek(normals);
        self.sequences.words.seek(words);
        team.share(out, unit, &|offset, part| {
            job(&mut Sequences::at(places.after(start, offset)), offset, part);
        });
    }
}
