package dev.kubesim.engine.node.runtime;

import java.util.SortedSet;
import java.util.TreeSet;

/** What the runtime has on one machine: the sandboxes that are up, and what they and the system use together. */
final class Host {
    String name = "";
    final CgroupUsage usage = new CgroupUsage();
    final SortedSet<String> podUids = new TreeSet<>();
}
