/** ZooKeeper 3.4: an ensemble that keeps a tree of values for as long as most of its servers are up. */
package dev.kubesim.engine.program.zookeeper;
