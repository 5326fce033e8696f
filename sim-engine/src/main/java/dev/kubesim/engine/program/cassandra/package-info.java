/** Cassandra's {@code nodetool}, as far as the documentation's StatefulSet needs it. */
package dev.kubesim.engine.program.cassandra;
