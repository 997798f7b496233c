//! A file of learnt numbers: a line of text that names their layout and gives their count, and
//! then the numbers, which are `i16`s. All low bytes come before all high ones, to compress better.

/// The bytes are not the weights that were expected.
#[derive(Debug, thiserror::Error)]
#[error("these are not {count} weights of the layout \"{name}\"; run `make tune`")]
pub struct WrongWeights {
    name: &'static str,
    count: usize,
}

/// A change to what the numbers mean needs a new `name`.
pub struct Format {
    pub name: &'static str,
    pub count: usize,
}

/// The numbers of a file that are still to be read.
pub struct WeightReader(std::vec::IntoIter<i16>);

impl WeightReader {
    pub fn take<const COUNT: usize>(&mut self) -> [i16; COUNT] {
        std::array::from_fn(|_| self.0.next().expect("the format counts all that is read"))
    }
}

impl Format {
    pub fn read(&self, bytes: &[u8]) -> Result<WeightReader, WrongWeights> {
        let numbers = bytes
            .strip_prefix(self.header().as_bytes())
            .filter(|rest| rest.len() == 2 * self.count);
        let numbers = numbers.ok_or(WrongWeights { name: self.name, count: self.count })?;
        let (lows, highs) = numbers.split_at(self.count);
        let number = |(&low, &high)| i16::from_le_bytes([low, high]);
        let numbers: Vec<i16> = lows.iter().zip(highs).map(number).collect();
        Ok(WeightReader(numbers.into_iter()))
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn write(&self, numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
        let bytes = numbers.into_iter().map(i16::to_le_bytes);
        let (lows, highs) = bytes.map(|[low, high]| (low, high)).unzip();
        [self.header().into_bytes(), lows, highs].concat()
    }

    fn header(&self) -> String {
        format!("tictactoe weights, low bytes first: {}, {}\n", self.name, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_another_layout_or_length_is_refused() {
        let format = Format { name: "test 1", count: 2 };
        let file = format.write([1, -2]);
        assert_eq!(format.read(&file).unwrap().take(), [1, -2]);
        let other = Format { name: "test 2", count: 2 }.write([1, -2]);
        for wrong in [&other, &file[1..], &file[..file.len() - 2], &format.write([1, 2, 3])] {
            assert!(format.read(wrong).is_err());
        }
    }
}
