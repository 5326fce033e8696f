apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: simulateddevicepools.draforge.oaslananka
spec:
  group: draforge.oaslananka
  scope: Namespaced
  names:
    kind: SimulatedDevicePool
    listKind: SimulatedDevicePoolList
    plural: simulateddevicepools
    singular: simulateddevicepool
    shortNames: [simpool]
  conversion: {strategy: None}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources: {status: {}}
      additionalPrinterColumns:
        - {name: Driver, type: string, jsonPath: .spec.driverName}
        - {name: Health, type: string, jsonPath: .status.health}
        - {name: Nodes, type: integer, jsonPath: .status.nodeCount}
        - {name: Devices, type: integer, jsonPath: .status.deviceCount}
        - {name: Allocated, type: integer, jsonPath: .status.allocatedCount}
        - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
      schema:
        openAPIV3Schema:
          type: object
          description: Devices that the simulated nodes pretend to have. Each node's are published as a ResourceSlice.
          required: [spec]
          properties:
            apiVersion: {type: string}
            kind: {type: string}
            metadata: {type: object}
            spec:
              type: object
              required: [driverName, deviceCount]
              properties:
                driverName:
                  type: string
                  description: The driver that the devices belong to, such as gpu.example.com.
                  maxLength: 63
                  pattern: ^[A-Za-z0-9]([-.A-Za-z0-9]*[A-Za-z0-9])?$
                poolName:
                  type: string
                  description: The pool's name in slices and allocations. By default, the name of this object.
                  maxLength: 253
                deviceType:
                  type: string
                  description: Published as the attribute "type".
                  maxLength: 64
                deviceCount:
                  type: integer
                  description: How many devices each node has.
                  minimum: 0
                  maximum: 128
                targetNodes:
                  type: array
                  description: The nodes that have the devices. Empty means every node.
                  items: {type: string}
                attributes:
                  type: object
                  description: Attributes of every device, published as strings.
                  additionalProperties: {type: string}
                typedAttributes:
                  type: object
                  description: Attributes of every device, in the form that a ResourceSlice has.
                  additionalProperties:
                    type: object
                    properties:
                      string: {type: string}
                      int: {type: integer}
                      bool: {type: boolean}
                      version: {type: string}
                capacities:
                  type: object
                  description: Quantities that every device has, such as its memory.
                  additionalProperties: {x-kubernetes-int-or-string: true}
                sharing:
                  type: object
                  description: A request policy for each capacity. It makes the devices shareable, and needs the feature gate DRAConsumableCapacity.
                  additionalProperties:
                    type: object
                    properties:
                      default: {x-kubernetes-int-or-string: true}
                      validValues:
                        type: array
                        items: {x-kubernetes-int-or-string: true}
                      validRange:
                        type: object
                        properties:
                          min: {x-kubernetes-int-or-string: true}
                          max: {x-kubernetes-int-or-string: true}
                          step: {x-kubernetes-int-or-string: true}
                health:
                  type: string
                  description: The devices of an unhealthy pool are listed but not allocated; capacity-exhausted lists none; disappear removes the slices.
                  enum: [healthy, unhealthy, capacity-exhausted, disappear]
                  default: healthy
            status:
              type: object
              properties:
                observedGeneration: {type: integer}
                health: {type: string, description: The mode in force. A fault may override the spec's.}
                nodeCount: {type: integer, description: How many slices are published.}
                deviceCount: {type: integer, description: "How many devices are published, on all nodes together."}
                allocatedCount: {type: integer, description: "How many of them a claim holds, wholly or in part."}
                availableCount: {type: integer, description: How many are healthy and held by no claim.}
                unknownNodes:
                  type: array
                  description: The target nodes that do not exist.
                  items: {type: string}
                message: {type: string, description: Why the pool is not published as it asks.}
