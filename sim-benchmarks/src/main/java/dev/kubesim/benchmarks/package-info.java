/** JMH benchmarks of the engine, on the workloads that {@code tools/benchmark} sends over HTTP. */
package dev.kubesim.benchmarks;
