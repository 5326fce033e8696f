/** Tenants, their quotas and tokens, and who is calling. */
package dev.kubesim.service.tenant;
