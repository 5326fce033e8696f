/**
 * Shares simulations among replicas through Pekko Cluster Sharding. Each simulation belongs to one of a fixed number of
 * shards, and each shard has one {@code Keeper} in the cluster, which passes calls to its own replica's hosting. Nothing
 * here is loaded unless {@code kubesim.cluster.seeds} is set.
 */
package dev.kubesim.service.sharding;
