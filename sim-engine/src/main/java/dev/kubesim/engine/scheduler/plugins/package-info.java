/** The filters and scores of Kubernetes' default profile, one concern to a class. {@code Plugins} lists them. */
package dev.kubesim.engine.scheduler.plugins;
