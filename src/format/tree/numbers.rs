//! A list of integers that takes no more bytes for each than the largest needs.

#[derive(Clone, Debug)]
pub enum Numbers {
    Bytes(Vec<i8>),
    Words(Vec<i32>),
    Longs(Vec<i64>),
    Wide(Vec<i128>),
}

macro_rules! with_list {
    ($numbers:expr, $list:ident => $body:expr) => {
        match $numbers {
            Numbers::Bytes($list) => $body,
            Numbers::Words($list) => $body,
            Numbers::Longs($list) => $body,
            Numbers::Wide($list) => $body,
        }
    };
}

impl Default for Numbers {
    fn default() -> Self {
        Self::Bytes(Vec::new())
    }
}

#[expect(clippy::useless_conversion, reason = "one body serves every width")]
impl Numbers {
    #[inline]
    pub fn len(&self) -> usize {
        with_list!(self, list => list.len())
    }

    #[inline]
    pub fn get(&self, at: usize) -> i128 {
        with_list!(self, list => list[at].into())
    }

    #[inline]
    pub fn set(&mut self, at: usize, number: i128) {
        while with_list!(self, list => number.try_into().map(|it| list[at] = it).is_err()) {
            self.widen();
        }
    }

    #[inline]
    pub fn push(&mut self, number: i128) {
        while with_list!(self, list => number.try_into().map(|it| list.push(it)).is_err()) {
            self.widen();
        }
    }

    pub fn truncate(&mut self, len: usize) {
        with_list!(self, list => list.truncate(len));
    }

    #[cold]
    fn widen(&mut self) {
        fn wider<Narrow: Copy, Wide: From<Narrow>>(list: &Vec<Narrow>) -> Vec<Wide> {
            let mut wider = Vec::with_capacity(list.capacity());
            wider.extend(list.iter().map(|&number| Wide::from(number)));
            wider
        }
        *self = match self {
            Self::Bytes(list) => Self::Words(wider(list)),
            Self::Words(list) => Self::Longs(wider(list)),
            Self::Longs(list) => Self::Wide(wider(list)),
            Self::Wide(_) => return,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_outlasts_the_widening() {
        let all = [-128, 127, 128, -1 << 31, 1 << 31, i64::MIN.into(), 1 << 63, i128::MIN];
        let mut numbers = Numbers::default();
        all.into_iter().for_each(|number| numbers.push(number));
        assert_eq!(std::array::from_fn(|at| numbers.get(at)), all);

        let mut numbers = Numbers::Bytes(vec![-5, 6]);
        numbers.set(1, i128::MAX);
        assert_eq!([numbers.get(0), numbers.get(1)], [-5, i128::MAX]);
    }
}
