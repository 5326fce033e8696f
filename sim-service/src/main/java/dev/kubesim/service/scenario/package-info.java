/** Labs as data: the built-in scenarios and each tenant's own, and verifying them. */
package dev.kubesim.service.scenario;
