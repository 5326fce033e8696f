/** One budget for the bytes that calls hold on their way through both ports, shared fairly by tenants and their labs. */
package dev.kubesim.service.budget;
