# After a killed build, the next one just carries on. Outputs are written whole and never vary,
# so a lock would protect nothing, and a stale one would stop the build.
rerun-incomplete: true
nolock: true
scheduler: greedy
