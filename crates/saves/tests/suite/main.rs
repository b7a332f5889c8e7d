//! Tests of saves, slots and their files.

mod copies;
mod disk;
mod faults;
mod helpers;
mod slots;
mod values;
