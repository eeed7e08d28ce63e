# Any number of caches share one line. Each variable counts the caches in one state.
vars
  invalid shared modified

rules
  # A read: a modified copy is written back and becomes shared.
  invalid >= 1 ->
    invalid' = invalid - 1, shared' = shared + modified + 1, modified' = 0;

  # A write: every other copy becomes invalid.
  invalid >= 1 ->
    invalid' = invalid + shared + modified - 1, shared' = 0, modified' = 1;

  # An eviction.
  shared >= 1 ->
    shared' = shared - 1, invalid' = invalid + 1;

init
  invalid >= 1, shared = 0, modified = 0

# Two writers, or a writer beside a reader.
target
  modified >= 2
  modified >= 1, shared >= 1
