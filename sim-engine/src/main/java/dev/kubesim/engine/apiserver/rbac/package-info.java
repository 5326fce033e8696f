/** Role-based access control: the default roles, authorisation, escalation checks, impersonation and reviews. */
package dev.kubesim.engine.apiserver.rbac;
