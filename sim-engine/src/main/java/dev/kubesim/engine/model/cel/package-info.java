/** The Common Expression Language with Kubernetes' libraries, for validation rules, policies and device selectors. */
package dev.kubesim.engine.model.cel;
