vars
    idle lock busy done
rules
    idle >= 1, lock >= 1 -> idle' = idle - 1, lock' = lock - 1, busy' = busy + 1;
    busy >= 1 -> busy' = busy - 1, lock' = lock + 1, done' = done + 1;
init
    idle >= 1, lock = 1, busy = 0, done = 0
target
    done >= 1000000
