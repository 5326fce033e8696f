/** Deployments: a ReplicaSet for each template, and the strategies that move Pods from the old ones to the new. */
package dev.kubesim.engine.controller.deployment;
