/** The subcommands of {@code kubectl config}, which read and change the kubeconfig file. */
package dev.kubesim.engine.kubectl.config;
