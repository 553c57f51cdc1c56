mod archives;
mod browser;
mod examples;
mod keeping;
mod plans;
mod records;
mod sequences;
