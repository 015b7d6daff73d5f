//! Sets of small numbers, which take no allocation up to 128.

use smallvec::SmallVec;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subset(SmallVec<[u64; 2]>);

impl Subset {
    /// It has room for the numbers below `bound`.
    pub fn empty(bound: usize) -> Subset {
        Subset(SmallVec::from_elem(0, bound.div_ceil(64)))
    }

    pub fn full(bound: usize) -> Subset {
        let mut all = Subset::empty(bound);
        (0..bound).for_each(|member| all.insert(member));
        all
    }

    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    /// Whether it was a member.
    #[inline]
    pub fn remove(&mut self, member: usize) -> bool {
        let was_member = self.contains(member);
        self.0[member / 64] &= !(1 << (member % 64));
        was_member
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// In increasing order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = &self.0[..];
        let mut place = 0;
        let mut rest = words.first().copied().unwrap_or(0);
        std::iter::from_fn(move || {
            while rest == 0 {
                place += 1;
                rest = *words.get(place)?;
            }
            let bit = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(64 * place + bit)
        })
    }
}
