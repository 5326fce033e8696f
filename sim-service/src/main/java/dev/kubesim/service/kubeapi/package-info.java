/** The Kubernetes API of every simulation, on one TLS port, for the real kubectl, helm and k9s. The token picks the simulation. */
package dev.kubesim.service.kubeapi;
