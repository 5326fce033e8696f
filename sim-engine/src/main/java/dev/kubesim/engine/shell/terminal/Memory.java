package dev.kubesim.engine.shell.terminal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** All that the terminals store. */
final class Memory {
    long lastId;
    final SortedMap<String, Session> sessions = new TreeMap<>();
    /** By the id that each started under. */
    final SortedMap<Long, Run> runs = new TreeMap<>();

    final List<OutputChunk> output = new ArrayList<>();
    final Deque<IdleOutput> idleOutput = new ArrayDeque<>();
    long idleBytes;
}
