/** The subcommands of {@code kubectl rollout}, for Deployments, DaemonSets and StatefulSets. */
package dev.kubesim.engine.kubectl.rollout;
