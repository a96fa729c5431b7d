import gc

# The libraries make millions of lasting objects as they load, and searching those for garbage
# takes over a third of a command's start. `protocol.begin_work` switches the search on again.
gc.disable()
