/** What a cloud would do: gives outside addresses to LoadBalancer Services and to Ingresses. */
package dev.kubesim.engine.controller.loadbalancer;
