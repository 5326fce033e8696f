/** ReplicaSets and ReplicationControllers. */
package dev.kubesim.engine.controller.replicaset;
