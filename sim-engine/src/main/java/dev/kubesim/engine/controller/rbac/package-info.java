/** Aggregates ClusterRoles. */
package dev.kubesim.engine.controller.rbac;
